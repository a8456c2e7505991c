# Writes OUTPUT from TEMPLATE, with PROGRAM's own account of its options, so that they are declared
# once. Run with cmake -P.
execute_process(COMMAND ${EMULATOR} ${PROGRAM} --help-as-roff
  OUTPUT_VARIABLE OPTIONS OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
string(TIMESTAMP DATE "%Y-%m-%d" UTC)
configure_file(${TEMPLATE} ${OUTPUT} @ONLY)
