-- Drives `puz lsp` through Neovim's own client, set up as a user would. `.ci/editors` runs it:
--   nvim --clean --headless -l editors/neovim/test.lua ENCODING

vim.cmd("filetype on")
dofile(vim.fs.joinpath(vim.fs.dirname(arg[0]), "puz.lua"))

local ended = {}
vim.lsp.config("puz", {
  capabilities = { general = { positionEncodings = { arg[1] } } },
  on_exit = function(code, signal) table.insert(ended, code + signal) end,
})

local folder = vim.fn.tempname()
vim.fn.mkdir(folder .. "/.git", "p")

local function same(found, wanted, what)
  assert(vim.deep_equal(found, wanted), ("%s: %s, not %s"):format(what, vim.inspect(found), vim.inspect(wanted)))
end

local function eventually(what, read, wanted)
  vim.wait(20000, function() return vim.deep_equal(read(), wanted) end, 10)
  same(read(), wanted, what)
  print("ok: " .. what)
end

local function client() return vim.lsp.get_clients({ bufnr = 0 })[1] end

local function open(name)
  vim.cmd.edit(vim.fn.fnameescape(folder .. "/" .. name))
  assert(vim.wait(20000, function() return client() and client().initialized end), "the server did not start")
end

local function set_line(number, text) vim.api.nvim_buf_set_lines(0, number - 1, number, false, { text }) end

local function line(number) return function() return vim.fn.getline(number) end end

local function go_to(text)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search("\\V" .. text, "c") > 0, text)
end

local function ask(method, extra)
  local params = vim.tbl_extend("force", vim.lsp.util.make_position_params(0, client().offset_encoding), extra or {})
  local reply = assert(client():request_sync("textDocument/" .. method, params, 20000))
  return reply.result, reply.err
end

local function underlined()
  return vim.tbl_map(function(it)
    return vim.api.nvim_buf_get_text(0, it.lnum, it.col, it.end_lnum, it.end_col, {})[1]
  end, vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR }))
end

local function lenses()
  return vim.tbl_map(function(it)
    return it.lens.range.start.line + 1 .. ": " .. it.lens.command.title
  end, vim.lsp.codelens.get({ bufnr = 0 }))
end

local function field(name, items) return vim.tbl_map(function(it) return it[name] end, items) end

-- One file as Windows saves it, with a byte order mark and CRLF.
vim.fn.writefile({ "\u{FEFF}given größe: 1..\r", "## The two numbers.\r", "find a, b: 1..größe\r" }, folder .. "/bä se.puz")
vim.fn.writefile({
  'use "bä se.puz"',
  'rule "🧩 和" { a + b == größe and a < b }',
  'example """4"""',
}, folder .. "/sum.puz")

open("sum.puz")
same(client().offset_encoding, arg[1], "the encoding")
eventually("4 is 1 + 3 alone", lenses, { "3: Unique solution" })
set_line(3, 'example """5"""')
eventually("5 is 1 + 4 and 2 + 3", lenses, { "3: Several solutions" })
set_line(3, 'example """2"""')
eventually("2 is no such sum", lenses, { "3: No solution" })
set_line(3, 'example """x"""')
eventually("a fault in the example", underlined, { "x" })
set_line(3, 'example """4"""')

set_line(2, 'rule "🧩 和" { a + b == gröse and a < b }')
eventually("an error after wide characters", underlined, { "gröse" })
eventually("no verdict on broken rules", lenses, {})
go_to("gröse")
vim.lsp.buf.code_action({ apply = true })
eventually("a quick fix", line(2), 'rule "🧩 和" { a + b == größe and a < b }')
eventually("the error goes", underlined, {})

go_to("a + b")
assert(ask("hover").contents.value:find("The two numbers.", 1, true))
same(#ask("references", { context = { includeDeclaration = true } }), 3, "references")
same(field("name", ask("documentSymbol")), { "bä se.puz", "🧩 和", "example" }, "the outline")
local _, refusal = ask("rename", { newName = "b" })
assert(refusal, "a rename that clashes is refused")

go_to("größe")
vim.lsp.buf.rename("size")
eventually("a rename", line(2), 'rule "🧩 和" { a + b == size and a < b }')
open("bä se.puz")
same(vim.fn.getline(1, 3), { "given size: 1..", "## The two numbers.", "find a, b: 1..size" }, "a rename in a used file")
set_line(3, "find a, c: 1..size")
vim.cmd.buffer("sum.puz")
eventually("an unsaved used file", underlined, { "b" })

vim.fn.writefile({ "use sudoku", "rule   {all_different( digit[diagonals(board)[0]] )}" }, folder .. "/x.puz")
open("x.puz")
vim.lsp.buf.format()
eventually("formatting", line("$"), "rule { all_different(digit[diagonals(board)[0]]) }")
set_line(vim.fn.line("$"), "rule for c in board { windows(digit, 2, di ")
vim.fn.cursor(vim.fn.line("$"), 1000)
assert(vim.list_contains(field("label", ask("completion")), "digit"))
same(ask("signatureHelp").activeParameter, 2, "the third argument")

go_to("sudoku")
vim.lsp.buf.definition()
eventually("a built-in genre opens", function() return vim.fn.expand("%:t") end, "sudoku.puz")
go_to("box_height")
assert(vim.wait(20000, client))
vim.lsp.buf.definition()
eventually("the library opens", function() return vim.fn.getline("."):match("^def [%w_]+") end, "def box_height")

local clients = vim.lsp.get_clients()
for _, each in ipairs(clients) do
  each:stop()
end
eventually("a clean shutdown", function() return ended end, vim.tbl_map(function() return 0 end, clients))
