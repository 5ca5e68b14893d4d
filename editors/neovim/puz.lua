-- For Neovim 0.12 or later. Copy it to ~/.config/nvim/plugin/puz.lua.
vim.filetype.add({ extension = { puz = "puz" } })
vim.lsp.config("puz", {
  cmd = { "puz", "lsp" },
  filetypes = { "puz" },
  root_markers = { ".git" },
  on_attach = function(_, buffer)
    vim.bo[buffer].commentstring = "# %s"
    vim.lsp.codelens.enable(true, { bufnr = buffer })
  end,
})
vim.lsp.enable("puz")
