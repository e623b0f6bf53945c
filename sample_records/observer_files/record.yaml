# A fictional example. The learner, the staff and the data are invented.
record_version: 1
method: fleiss
title: Engagement during independent work, fall calibration (fictional)
case_code: SAMPLE-02
analyst: Case BCBA
verifier: Clinical director

observable_construct: What the learner is doing in the last second of a clip
unit_of_analysis: One 30-second clip of independent work, each from a different school day
categories:
  - label: Engaged
    definition: >-
      Seated, and writing, reading, handling the task's materials as instructed, or raising a hand for help.
      Includes a glance away of under 3 seconds.
    also_written_as: [E]
  - label: Off-task
    definition: >-
      Has looked away from the task, or left the seat, for 3 seconds or more, and is not disruptive.
    also_written_as: [O]
  - label: Disruptive
    definition: >-
      Calls out above conversational volume, bangs or throws an object, or touches a peer or a peer's materials.
      Takes precedence over the other two codes.
    also_written_as: [D]
coding_rule_version: Coding manual 3.0

ratings_per_unit: 4
rater_pool: The four classroom aides who take daily data, trained on the manual in August
independence_procedure: Each aide coded the clips alone and sent in a file of their own, unseen by the others
sampling_period: September 8 to November 6, 2026
inclusion_rule: One clip a day, starting at a random minute of independent work
exclusion_rule: The learner is out of view in the last second of the clip
exclusions:
  - unit: 41
    reason: A peer stood in front of the camera, and two aides could not code the clip.
missing_ratings_rule: stop

design:
  scale: nominal
  exclusive_categories: yes
  one_category_per_rating: yes
  independent_units: yes
  independent_observers: yes
  unnested: yes
  original_ratings: yes
  pool_matches_use: yes

data:
  layout: observer_files
  files:
    Aide A: aide-a.csv
    Aide B: aide-b.csv
    Aide C: aide-c.csv
    Aide D: aide-d.xlsx
  rating_column: Code
data_version: Files received November 9, 2026

criterion:
  measure: coefficient
  at_least: 0.70
decision_consequence: >-
  Below the criterion, go through the split clips together, retrain where the manual was not followed, and
  repeat the calibration within two weeks.
