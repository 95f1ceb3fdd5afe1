target_sources(tephra_algorithms PRIVATE geqrf_table.cpp)
