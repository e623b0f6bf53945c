# Fictional. Three months of a small clinic's log, in which supervisors now and then count beside a technician.
record_version: 1
method: ioa
title: IOA checks of staff, October (fictional)
analyst: Clinical director

behaviors:
  - name: Aggression
    operational_definition: Hitting, kicking or biting another person.
    recording: count
    primary_index: total_count
  - name: Mands
    operational_definition: A word or a sign that asks for an item, with no prompt.
    recording: count
    primary_index: total_count
  - name: Elopement
    operational_definition: Going more than six feet from the adult without permission.
    recording: count
    primary_index: total_count

supervisors: [Park, Ruiz]
check_every: 30

design:
  independent_observers: yes
  original_ratings: yes

data:
  map:
    - file: log.csv
      table_at: Date
      scores: [RBT Count, Supervisor Count]
      participant: {column: Client}
      behavior: {column: Behavior}
      session: [{column: Date}, {column: RBT}]
      observer: {heading: 1}
      names_in: {RBT Count: RBT, Supervisor Count: Supervisor}

criterion:
  at_least: 80%
