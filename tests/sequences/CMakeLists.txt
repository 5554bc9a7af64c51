# Seeded random calls from several threads. Most of their worth is under the sanitizers.
add_test_area(sequences test_jobs)
