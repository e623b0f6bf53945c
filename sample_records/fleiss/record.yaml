# A fictional example. The learner, the staff and the data are invented.
record_version: 1
method: fleiss
title: Response to teacher instructions, October probe (fictional)
case_code: SAMPLE-01
analyst: Case BCBA
verifier: Clinical director

observable_construct: The learner's first response in the 10 seconds after a one-step instruction
unit_of_analysis: One video clip of one instruction, each from a different school day
categories:
  - label: Follows
    definition: >-
      Starts the requested action within 10 seconds and with no further prompt. Counts even if the learner
      complains while doing it. Does not include starting only after a repeated instruction.
  - label: Declines
    definition: >-
      Says or signs "no", "later" or "break", shakes the head, or pushes the materials away, and does not start
      the action within 10 seconds.
  - label: No response
    definition: >-
      Neither starts the action nor declines within 10 seconds. Includes going on with the earlier activity and
      looking at the teacher without moving.
coding_rule_version: Coding manual 2.1

ratings_per_unit: 4
rater_pool: Four registered behavior technicians on the learner's team, each of whom passed the practice clips
independence_procedure: >-
  Each technician watched the clips alone, in a different random order, and handed in the sheet before any discussion.
sampling_period: October 5 to 30, 2026
inclusion_rule: Eight school days drawn at random, and the first instruction of morning table work on each
exclusion_rule: The learner's hands or face are out of view, or the instruction cannot be heard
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
  layout: counts
  file: counts.csv
data_version: Tally of November 2, 2026
source_records: The four signed coding sheets, in the case binder under Reliability
scenarios:
  - name: Concentrated prevalence
    file: concentrated.csv

criterion:
  measure: coefficient
  at_least: 0.60
decision_consequence: >-
  Below the criterion, review the split clips with the team, revise the definitions where they are unclear, and
  repeat the probe with new clips before these codes guide a change in the program.
