-- Neovim's own menu. Without noselect, the first word would be inserted while you are still describing it.
vim.opt.completeopt:append({ "menuone", "noselect", "popup" })

vim.api.nvim_create_autocmd("LspAttach", {
  callback = function(event)
    if vim.lsp.get_client_by_id(event.data.client_id).name == "motjuste" then
      vim.lsp.completion.enable(true, event.data.client_id, event.buf, { autotrigger = true })
    end
  end,
})
