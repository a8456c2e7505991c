# Writes OUTPUT from TEMPLATE, with the options that PROGRAM's --help gives, so that they are
# declared once. Run with cmake -P.

# The result of `PROGRAM ARGN --help`, from its usage line on.
function(help_text result)
  execute_process(COMMAND ${PROGRAM} ${ARGN} --help OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
  get_filename_component(name ${PROGRAM} NAME)
  string(REPLACE "${PROGRAM}" "${name}" text "${text}")
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

# Turns the two columns of a help text into tagged paragraphs.
function(as_roff result text)
  string(REPLACE "\\" "\\e" text "${text}")
  string(REPLACE "-" "\\-" text "${text}")
  string(REGEX REPLACE "\n+Subcommands:.*" "\n" text "${text}")
  string(REGEX REPLACE "\n+(Positionals|Options):" "" text "${text}")
  string(REGEX REPLACE "\nUsage: ([^\n]*)" "\n.PP\n\\\\fB\\1\\\\fR" text "${text}")
  string(REGEX REPLACE " *\n   +" "  " text "${text}")
  string(REGEX REPLACE "\n  (([^ \n]| [^ \n])+)  +" "\n.TP\n\\\\fB\\1\\\\fR\n\\\\&" text "${text}")
  string(STRIP "${text}" text)
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

help_text(overview)
as_roff(OPTIONS "${overview}")

set(COMMANDS "")
string(REGEX MATCH "Subcommands:.*" listing "${overview}")
string(REGEX MATCHALL "\n  [a-z]+" names "${listing}")
foreach(name IN LISTS names)
  string(STRIP "${name}" name)
  help_text(text ${name})
  string(REGEX REPLACE "\n  -h,--help[^\n]*" "" text "${text}")
  as_roff(text "${text}")
  string(APPEND COMMANDS ".SS ${name}\n${text}\n")
endforeach()
string(STRIP "${COMMANDS}" COMMANDS)

string(TIMESTAMP DATE "%Y-%m-%d" UTC)
configure_file(${TEMPLATE} ${OUTPUT} @ONLY)
