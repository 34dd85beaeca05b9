waybill_test(USES waybill_base)
add_dependencies(commands_test waybill)
