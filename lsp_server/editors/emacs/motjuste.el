;;; motjuste.el --- Eglot set-up for motjuste  -*- lexical-binding: t -*-
;; Emacs 29 or later. Load this from your init file.

(require 'eglot)

;; Eglot runs one server for each buffer, so this is for prose. Markdown and Org derive from text-mode.
(add-to-list 'eglot-server-programs '(text-mode . ("motjuste-lsp" :initializationOptions (:learn t))) t)
(add-hook 'text-mode-hook #'eglot-ensure)

(defun motjuste-teach (link)
  "Teach motjuste LINK, written as `word :type other'."
  (interactive "sLink (word :type other): ")
  (eglot-execute-command (eglot-current-server) "motjuste.teach" (vector link)))

;;; motjuste.el ends here
