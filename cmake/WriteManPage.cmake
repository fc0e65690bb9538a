# Puts PROGRAM's own --help into TEMPLATE, so that the page at OUTPUT cannot fall behind.
execute_process(COMMAND "${PROGRAM}" --help OUTPUT_VARIABLE HELP COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE "-" "\\-" HELP "${HELP}")
string(REPLACE "\n" "\n\\&" HELP "\\&${HELP}")
configure_file("${TEMPLATE}" "${OUTPUT}" @ONLY)
