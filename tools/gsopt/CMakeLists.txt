goscript_tool(gsopt DEPENDS Passes)
