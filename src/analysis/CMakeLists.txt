cuda_tidy_objects(CudaTidyAnalysis
  Addresses.cpp ArchFacts.cpp Barriers.cpp Boundary.cpp Conditionals.cpp CudaApi.cpp Format.cpp
  Hazards.cpp Integers.cpp Lanes.cpp Layout.cpp Leads.cpp Mirror.cpp Printf.cpp Reach.cpp Spaces.cpp
  Unit.cpp Uses.cpp Walk.cpp
  flow/Calls.cpp flow/Containers.cpp flow/Events.cpp flow/Expressions.cpp flow/Interpreter.cpp
  flow/Runtime.cpp flow/Store.cpp flow/Summaries.cpp)
