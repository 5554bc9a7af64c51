add_test_area(stream clwire)
