# A fictional example. The learner, the staff and the data are invented.
record_version: 1
method: ioa
title: Aggression and crying before and during FCT (fictional)
case_code: SAMPLE-07
analyst: Case BCBA
verifier: Clinical director

behaviors:
  - name: Aggression
    operational_definition: >-
      Contact between the learner's hand or foot and another person, from 15 cm away or more. Each contact is one
      response. Excludes high fives and contact during prompting.
    recording: count
    primary_index: mean_count_per_interval
  - name: Crying
    operational_definition: >-
      Wailing or sobbing above conversational volume. It begins after 2 seconds, and ends after 2 seconds of quiet.
    recording: duration
    primary_index: duration_overlap
unit_of_analysis: One 10-second interval of a 5-minute session
interval_length: 10
session_length: "5:00"
tolerance: 2
coding_rule_version: Assessment protocol of September 14, 2026

rater_pool: Three technicians, each trained to 90% agreement on practice videos
primary_observer: Ana
independence_procedure: The second observer scored the video later, without seeing the first record.
sampling_period: October 5 to 9, 2026
sessions_conducted: from_data
inclusion_rule: Every second session
exclusion_rule: The learner is out of the camera's view for more than half of an interval
missing_ratings_rule: stop

design:
  independent_observers: yes
  original_ratings: yes

data:
  layout: events
  file: events.csv
data_version: Export of October 12, 2026

criterion:
  measure: observed_agreement
  at_least: 80%
  coverage_at_least: 20%
decision_consequence: >-
  Score any session below 80% again from the video, together. If a behavior's mean is below it, revise its definition
  before the next session.
