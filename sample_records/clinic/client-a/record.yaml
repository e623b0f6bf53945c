# Fictional.
based_on: [../clinic.yaml, ../month.yaml]
title: Spoken requests, monthly IOA (fictional)
case_code: SAMPLE-A
analyst: Case BCBA
observable_construct: Spoken requests
operational_definition: Any word or phrase that names an item or activity, said without a prompt.
design:
  independent_observers: yes
  original_ratings: yes
