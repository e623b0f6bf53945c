# Fictional.
based_on: [../clinic.yaml, ../month.yaml]
title: Leaving the seat, monthly IOA (fictional)
case_code: SAMPLE-B
analyst: Case BCBA
observable_construct: Leaving the seat
operational_definition: Both thighs leave the chair during table work, without being asked.
design:
  independent_observers: yes
  original_ratings: yes
