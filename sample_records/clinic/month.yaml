# Fictional. Change these once a month.
sampling_period: October 2026
data_version: Export of November 2, 2026
