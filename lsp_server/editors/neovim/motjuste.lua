-- Neovim 0.11 or later. Save as ~/.config/nvim/plugin/motjuste.lua, with one of the three menus' files beside it.
vim.lsp.config("motjuste", {
  cmd = { "motjuste-lsp" },
  filetypes = { "markdown", "text", "gitcommit", "rst", "asciidoc", "org", "tex", "typst", "mail", "python", "lua" },
  settings = { motjuste = { learn = true } },
})
vim.lsp.enable("motjuste")

vim.api.nvim_create_user_command("MotjusteTeach", function(command)
  local client = assert(vim.lsp.get_clients({ name = "motjuste" })[1], "motjuste is not running")
  client:exec_cmd({ title = "Teach", command = "motjuste.teach", arguments = { command.args } })
end, { nargs = "+", desc = "Teach motjuste a link: word :type other" })
