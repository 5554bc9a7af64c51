# Over 2^32 elements. As arrays they take a device with 64 GiB.
add_test_area(sizes clwire)
set_tests_properties(sizes.routes PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED: the device" RUN_SERIAL ON)
