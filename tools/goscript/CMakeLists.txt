goscript_tool(goscript DEPENDS Driver)
add_dependencies(goscript goscript-share)
