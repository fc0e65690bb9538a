# Writes the facts of SPIR-V's machine-readable grammar, in their order, as rows for disassemble.c.
function(write_spirv_grammar json output)
  file(READ ${json} text)
  string(REGEX MATCHALL
    "\"(opname|opcode|kind|quantifier|category|enumerant|value)\" *: *(\"[^\"]*\"|[0-9]+)"
    facts "${text}")
  get_filename_component(folder ${json} DIRECTORY)
  file(READ ${folder}/extinst.glsl.std.450.grammar.json text)
  string(REGEX MATCHALL "\"(opname|opcode)\" *: *(\"[^\"]*\"|[0-9]+)" extended "${text}")
  string(REPLACE "opname" "extname" extended "${extended}")
  list(APPEND facts ${extended})
  list(TRANSFORM facts REPLACE "^\"(opcode|value)\" *: *\"?([0-9a-fA-Fx]+)\"?$" "{NUMBER, \"\", \\2},")
  list(TRANSFORM facts REPLACE "^\"([a-z]+)\" *: *(.*)$" "{FACT_\\1, \\2, 0},")
  list(JOIN facts "\n" rows)
  file(CONFIGURE OUTPUT ${output} CONTENT "${rows}\n" @ONLY)
endfunction()
