-- nvim-cmp, with cmp-nvim-lsp. If you have an nvim_lsp source already, you need nothing from this file.
local cmp = require("cmp")
vim.lsp.config("motjuste", { capabilities = require("cmp_nvim_lsp").default_capabilities() })
cmp.setup({ mapping = cmp.mapping.preset.insert(), sources = { { name = "nvim_lsp" } } })
