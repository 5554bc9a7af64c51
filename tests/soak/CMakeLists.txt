# Long runs, in which nothing may grow, and processes that share a cache.
add_test_area(soak test_jobs)
