# Fictional. A technician and a BCBA count spoken requests in one session.
record_version: 1
method: ioa
title: Weekly IOA check of spoken requests (fictional)
analyst: Case BCBA

observable_construct: Spoken requests
operational_definition: Any word or phrase that names an item or activity, said without a prompt. Echoes do not count.
recording: count
primary_index: mean_count_per_interval
sampling_period: October 6, 2026

design:
  independent_observers: yes
  original_ratings: yes

data:
  layout: ratings
  file: week.csv

criterion:
  at_least: 80%
