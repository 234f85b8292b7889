# A script that writes the man page. Its options and checks come from the
# program itself, so that they cannot fall behind.

function(ask variable)
  execute_process(COMMAND ${PROGRAM} ${ARGN} OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
  set(${variable} "${text}" PARENT_SCOPE)
endfunction()

ask(OPTIONS --help)
string(REGEX REPLACE "^.*\nOPTIONS:\n" "" OPTIONS "${OPTIONS}")
string(REGEX REPLACE "\n([A-Za-z][^\n]*):\n" "\n.SS \\1\n" OPTIONS "${OPTIONS}")
string(REGEX REPLACE "\n  (-[^ ]+( <[^>]+>)?) +- " "\n.TP\n.B \\1\n" OPTIONS "${OPTIONS}")
string(REGEX REPLACE "\n +=([^ ]+) +- +" "\n.br\n.BR \\1 :\n" OPTIONS "${OPTIONS}")
string(REGEX REPLACE "\n\n+" "\n" OPTIONS "${OPTIONS}")
string(REPLACE "-" "\\-" OPTIONS "${OPTIONS}")
string(STRIP "${OPTIONS}" OPTIONS)

ask(CHECKS --list-checks --config={} --checks=cuda-*)
string(REGEX MATCHALL "cuda-[a-z-]+" CHECKS "${CHECKS}")
list(JOIN CHECKS "\n" CHECKS)
string(REPLACE "-" "\\-" CHECKS "${CHECKS}")

configure_file(${TEMPLATE} ${OUTPUT} @ONLY)
file(TOUCH ${OUTPUT})
