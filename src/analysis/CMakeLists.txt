cuda_tidy_objects(CudaTidyAnalysis
  Addresses.cpp ArchFacts.cpp Boundary.cpp Conditionals.cpp CudaApi.cpp Format.cpp Hazards.cpp
  Layout.cpp Mirror.cpp Printf.cpp Reach.cpp Spaces.cpp Unit.cpp Uses.cpp Walk.cpp)
