-- blink.cmp. By default it hides the menu at each space, so take the space out of the blocked triggers.
require("blink.cmp").setup({
  completion = { trigger = { show_on_blocked_trigger_characters = { "\n", "\t" } } },
})
