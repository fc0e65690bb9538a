add_executable(ll-upgrade ll-upgrade/main.c)
target_link_libraries(ll-upgrade PRIVATE shader-passes-upgrade)
