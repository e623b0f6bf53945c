# A fictional example. The learner, the staff and the data are invented.
record_version: 1
method: cohen
title: Prompt level needed for handwashing (fictional)
case_code: SAMPLE-03
analyst: Case BCBA
verifier: Clinical director

observable_construct: The most intrusive prompt given before the learner turns on the tap
unit_of_analysis: One filmed handwashing routine, each from a different day
categories:
  - label: Independent
    definition: Turns on the tap within 5 seconds of reaching the sink, with no prompt.
  - label: Gesture
    definition: The instructor points at or taps the handle, without showing the movement or touching the learner.
  - label: Model
    definition: The instructor shows the movement, without touching the learner.
  - label: Physical
    definition: The instructor touches or guides the learner's arm or hand.
weights: linear
coding_rule_version: Prompt hierarchy 1.2

rater_pool: The learner's lead technician and the supervising assistant analyst
independence_procedure: Each scored the videos in a separate room, on a separate sheet
sampling_period: September 14 to October 23, 2026
inclusion_rule: The routine before lunch on every day of attendance
exclusion_rule: The instructor's hands are out of view
missing_ratings_rule: stop

design:
  scale: ordinal
  exclusive_categories: yes
  one_category_per_rating: yes
  independent_units: yes
  independent_observers: yes
  unnested: yes
  original_ratings: yes
  pool_matches_use: yes

data:
  layout: ratings
  file: ratings.csv
data_version: Export of October 26, 2026

criterion:
  measure: coefficient
  at_least: 0.70
decision_consequence: >-
  At or above the criterion, use the technician's scores to decide on prompt fading. Below it, rehearse the
  hierarchy together and score ten new videos.
