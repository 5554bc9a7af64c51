# The library on a driver that fails, loses its device, or offers little.
add_test_area(faults test_jobs)
