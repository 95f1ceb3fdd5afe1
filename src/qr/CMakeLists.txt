target_sources(tephra_algorithms PRIVATE geqrf.cpp geqrf_host.cpp planner.cpp)
