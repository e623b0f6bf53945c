# A fictional example. The learner, the staff and the data are invented.
record_version: 1
method: ioa
title: Functional analysis of aggression, self-injury and crying (fictional)
case_code: SAMPLE-06
analyst: Case BCBA
verifier: Clinical director

behaviors:
  - name: Aggression
    operational_definition: >-
      Contact between the learner's hand or foot and another person, from 15 cm away or more. Each contact is one
      response. Excludes high fives and contact during prompting.
    recording: count
    primary_index: mean_count_per_interval
  - name: Self-injury
    operational_definition: >-
      Contact between the learner's hand and head from 15 cm away or more, or the teeth closing on the hand or arm.
    recording: count
    primary_index: mean_count_per_interval
  - name: Crying
    operational_definition: >-
      Wailing or sobbing above conversational volume. It begins after 2 seconds, and ends after 2 seconds of quiet.
    recording: duration_per_interval
    primary_index: mean_duration_per_interval
unit_of_analysis: One 30-second interval of a 5-minute session
interval_length: 30
coding_rule_version: Assessment protocol of September 14, 2026

rater_pool: Three technicians, each trained to 90% agreement on practice videos
primary_observer: Ana
independence_procedure: The second observer scored the video later, without seeing the first record.
sampling_period: October 5 to 9, 2026
sessions_conducted: from_data
inclusion_rule: Two sessions of each condition, drawn by lot before the analysis began
exclusion_rule: The learner is out of the camera's view for more than half of an interval
missing_ratings_rule: stop

design:
  independent_observers: yes
  original_ratings: yes

data:
  layout: observer_files
  files:
    Ana: Ana.csv
    Ben: Ben.csv
    Cy: Cy.csv
  phase_column: Condition
data_version: Export of October 12, 2026

criterion:
  measure: observed_agreement
  at_least: 80%
  coverage_at_least: 20%
decision_consequence: >-
  Score any session below 80% again from the video, together. If a behavior's mean is below it, revise its definition
  before the analysis is interpreted.
