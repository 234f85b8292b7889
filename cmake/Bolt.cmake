# Lays out PROGRAM's code by a profile of a run on TRAINING, with the llvm-bolt in
# BOLT. Distributions build Clang's libraries with no profile, and this takes a
# sixth off every parse. If a step fails, PROGRAM stays as it was linked.

# The instrumented copy finds its resources as the program does.
set(counting ${PROGRAM}-counting)
set(profile ${PROGRAM}.profile)
set(laid_out ${PROGRAM}-laid-out)

# Code that no parse of CUDA spends time in. Leaving it out halves BOLT's needs.
set(cold 5clang4tidy 5clang4ento 5clang6format 5clang6driver 5clang6interp 5clang7targets
    12ast_matchers RecursiveASTVisitor ASTImporter ASTNodeImporter Dumper CodeComplet Mangle
    OMP OpenMP OpenACC ObjC HLSL SYCL RISCV SemaARM "4llvm[0-9]+(MC|DWARF|object|DI)")
list(TRANSFORM cold PREPEND ".*")
list(TRANSFORM cold APPEND ".*")
list(JOIN cold "," cold)

macro(step what)
  if(NOT failure)
    execute_process(COMMAND ${ARGN} RESULT_VARIABLE status OUTPUT_VARIABLE log ERROR_VARIABLE log)
    if(NOT status EQUAL 0)
      set(failure "${what} failed (${status}):\n${log}")
    endif()
  endif()
endmacro()

step("instrumenting it" ${BOLT} ${PROGRAM} -o ${counting} -instrument
     -instrumentation-file=${profile} -skip-funcs=${cold})
step("the training run, which needs CUDA's headers,"
     ${counting} --no-cache --config={} ${TRAINING} -- -arch=sm_80)
# GNU strip can handle the result only with -use-gnu-stack.
step("laying it out" ${BOLT} ${PROGRAM} -o ${laid_out} -data=${profile} -lite -use-gnu-stack
     -reorder-blocks=ext-tsp -reorder-functions=cdsort -split-functions -split-all-cold)

if(failure)
  message(WARNING "cuda-tidy is about a sixth slower than it could be, as ${failure}")
else()
  file(RENAME ${laid_out} ${PROGRAM})
endif()
file(REMOVE ${counting} ${profile} ${laid_out})
