"""The commands that an editor may run: "More words…", and teaching a link."""

from string import ascii_uppercase
from typing import Any

from lsprotocol import types

from motjuste.errors import MotjusteError
from motjuste_lsp.actions import LINK, alternatives, selected, title
from motjuste_lsp.documents import Document
from motjuste_lsp.messages import Alternatives, Word, shortened
from motjuste_lsp.passages import workspace_edit
from motjuste_lsp.session import Session

# Helix has no menu for a server's question, and Eglot closes its own when the command's reply arrives.
CANNOT_BE_ASKED = ("helix", "eglot")


async def more_words(session: Session, uri: str, span: types.Range) -> list[dict[str, Any]]:
    """Gives the groups to an editor that has our picker, and asks the user itself in any other."""
    document = session.documents.get(uri)
    found = document and await alternatives(session, document, *selected(document, span), wide=True)
    if not document or not found:
        raise MotjusteError("There is no word here that has synonyms. Names in code are left alone.")

    def described(word: Word) -> dict[str, object]:
        edit = workspace_edit(document, found.start, found.end, word)
        return {"word": word.text, "meaning": word.meaning, "register": word.note, "edit": edit}

    if not session.can("experimental.motjustePicker"):
        if session.can("workspace.apply_edit") and session.client not in CANNOT_BE_ASKED:
            session.reporter.in_background(_pick(session, document, found))
        else:
            session.wants_more = uri
            session.reporter.note("Open the code actions again for the wide list.", types.MessageType.Info)
    return [{"sense": heading, "words": list(map(described, words))} for heading, words in found.groups]


async def _pick(session: Session, document: Document, found: Alternatives) -> None:
    groups = dict(zip(ascii_uppercase, found.groups, strict=False))  # by letter, as editors number the words
    titles = {title(letter, word): word for letter, group in groups.items() for word in group.words}
    senses = "; ".join(
        f"{letter} {shortened(heading.partition(': ')[2], 30)}" for letter, (heading, _) in groups.items()
    )
    items = list(map(types.MessageActionItem, titles))
    question = types.ShowMessageRequestParams(types.MessageType.Info, f"More words, by sense ({senses})", items)
    if not (picked := await session.window_show_message_request_async(question)) or picked.title not in titles:
        return
    if session.documents.get(document.uri) is not document:
        raise MotjusteError("The text has changed since that list was made. Ask again.")
    edit = workspace_edit(document, found.start, found.end, titles[picked.title])
    await session.workspace_apply_edit_async(types.ApplyWorkspaceEditParams(edit))


async def teach(session: Session, *pieces: object) -> None:
    """Takes `word :type other`, whole or in three."""
    parts = list(map(str, pieces))
    if len(parts) == 3 and ":" not in "".join(parts):
        parts[1] = f":{parts[1]}"
    if not (link := LINK.fullmatch(" ".join(parts))):
        raise MotjusteError("Teach a link as `word :type other`, such as `otter :loc river`. :assoc is for no type.")
    session.reporter.note(f"Learned {await session.worker.do('teach', *link.groups())}.", types.MessageType.Info)
