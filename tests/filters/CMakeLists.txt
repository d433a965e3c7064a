# The filters of chapters 8 and 9, through the command.
clinic_python_test(filters.known_values full order_test.KnownValuesTest)
clinic_python_test(filters.any_picture full order_test.AnyPictureTest)
clinic_python_test(filters.refusals runner order_test.RefusalsTest)
clinic_python_test(filters.tensor_values full tensor_test.ValuesTest)
clinic_python_test(filters.tensor_choice full tensor_test.ChoiceTest)
