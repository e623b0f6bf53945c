# A fictional example. The learner, the staff and the data are invented.
record_version: 1
method: krippendorff
title: Severity of property destruction episodes (fictional)
case_code: SAMPLE-04
analyst: Case BCBA
verifier: Clinical director

observable_construct: The most severe outcome of an episode of throwing, tearing or striking objects
unit_of_analysis: One filmed episode, each from a different day
categories:
  - label: Minimal
    definition: An object is swept or dropped within arm's reach, and nothing is damaged.
  - label: Mild
    definition: Paper or other consumables are torn, or an object is thrown beyond arm's reach, away from people.
  - label: Moderate
    definition: A durable object is broken or furniture is overturned, with nobody in its path.
  - label: Severe
    definition: An object is thrown toward a person, or a fixture, wall or window is damaged.
coding_rule_version: Severity scale 1.0

rater_pool: Four members of the behavior support team, who rated the episodes filmed on their own shifts
independence_procedure: Each rated from the video alone, before the team's review of the episode
sampling_period: August 3 to October 30, 2026
inclusion_rule: The first filmed episode of each day
exclusion_rule: The recording starts after the episode began
missing_ratings_rule: use_available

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
  unit_column: Episode
  not_rated: [off shift]
data_version: Export of November 2, 2026

criterion:
  measure: coefficient
  at_least: 0.80
decision_consequence: >-
  Below the criterion, add filmed examples to the scale at the levels that were confused, and report frequency
  alone until a new check meets it.
