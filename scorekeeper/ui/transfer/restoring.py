"""Taking in a backup or a hand-over: its progress, the questions it raises, and what it did."""

from collections.abc import Awaitable, Callable
from functools import partial

import flet as ft

from scorekeeper.club.library import Backup, Deletion, Payment, Person
from scorekeeper.errors import Refused
from scorekeeper.game.model import Game
from scorekeeper.i18n import N_, _
from scorekeeper.present.accounts import payment_text
from scorekeeper.present.words import more_text
from scorekeeper.rules import title
from scorekeeper.session import NotSaved, Restored
from scorekeeper.session.receiving import Agreement, Choices
from scorekeeper.session.restore_words import outcome_lines
from scorekeeper.sync.exchange import TickedTwice
from scorekeeper.text.dates import date_text, time_text
from scorekeeper.ui.kit.controls import announced, button, card, heading, note, progress, text
from scorekeeper.ui.kit.forms import labelled, problem_text
from scorekeeper.ui.kit.frame import frame
from scorekeeper.ui.share.hand_over import HandOver
from scorekeeper.ui.sheet.comparison import comparison
from scorekeeper.ui.shell.actions import Actions
from scorekeeper.ui.shell.screen import Context, Screen
from scorekeeper.ui.transfer.deleted import Deleted

_LISTED = 10


def leading_first(backup: Backup) -> list[Game]:
    """Its games, the latest first, but before all those of the evening that was handed over."""
    evening = backup.games[0].evening if backup.games else None
    return sorted(
        backup.games, key=lambda game: (game.evening == evening, game.order), reverse=True
    )


class Progress:
    """A bar that is redrawn only when it has moved enough to see."""

    def __init__(self, actions: Actions) -> None:
        self._actions, self._share = actions, 0.0

    def advance(self, share: float) -> None:
        if share > self._share + 0.02:
            self._share = share
            self._actions.redraw()

    def draw(self) -> ft.Control:
        return progress(_("Working"), self._share or None)


class Restoring(Screen):
    slug = "restore"

    def __init__(self, context: Context, backup: Backup, matched: Choices | None) -> None:
        super().__init__(context)
        self._title, self._was_sent = _("Receive"), not backup.is_of_a_device
        self._matched, self._progress = matched, Progress(self.actions)
        self._backup, self._agreement = backup, Agreement()
        self._done: Restored | None = None
        self._problem = ""
        self._game_to_open: str | None = None
        self._questions: list[Callable[[], ft.Control]] = []
        self._answered = 0
        self._choices: list[str] = []
        self.actions.spawn(self.actions.perform, self._restore, backup)

    async def _restore(self, backup: Backup) -> None:
        try:
            done = await self.session.restore(backup, self._progress.advance, self._matched)
        except (NotSaved, Refused) as error:
            self._problem = str(error) or _("It stopped part of the way.")
            return
        latest = next(iter(leading_first(backup)), None)
        self._agreement = done.agreement
        was_handed_over = self._was_sent or len(backup.games) == 1
        self._done, self._game_to_open = done, latest.id if latest and was_handed_over else None
        self._questions = [
            *(partial(self._ask_which_name, person) for person in done.other_names),
            *(partial(self._ask_which_copy, game) for game in done.disputed),
            *([partial(self._ask_to_delete, done.deleted_there)] if done.deleted_there else []),
            *(partial(self._ask_if_paid_twice, doubt) for doubt in done.ticked_twice),
            *([partial(self._ask_currency, done.other_currency)] if done.other_currency else []),
        ]
        # A result that a friend has shared is no reason for Home to leave our own table.
        if self._was_sent and latest and (backup.groups or latest.on_account):
            await self.session.groups.choose_by(latest.evening)

    def draw(self) -> ft.Control:
        done = button(_("Done"), self.do(self.leave), "filled")
        if self._problem:
            body = card(problem_text(self._problem), note(_("Receive it again to finish.")))
            return frame(self, self._title, [body], foot=[done])
        if self._done is None:
            return frame(self, self._title, [self._progress.draw()])
        if self._answered < len(self._questions):
            return self._questions[self._answered]()
        lines = [*self._choices[:_LISTED], *outcome_lines(self._done)] or [_("Done")]
        if self._game_to_open and self.session.sheet(self._game_to_open):
            done = button(_("Open the game"), self.do(self.show_game, self._game_to_open), "filled")
        foot = [button(_("Recently deleted"), self.go(Deleted))] if self._done.set_aside else []
        body = card(*(announced(text(line, 16)) for line in lines))
        return frame(self, self._title, [*self._disagreement(), body], foot=[*foot, done])

    def _disagreement(self) -> list[ft.Control]:
        incomplete, ahead = self._agreement
        cards = []
        if incomplete:
            told = _(
                "The account here may be incomplete: "
                "the other phone has older games or payments that differ."
            )
            mend = _(
                "To mend it, tap Hand over and then Send a file there, and Receive that file here."
            )
            cards.append(card(problem_text(told), note(mend)))
        if ahead and self._was_sent:
            told = _("This phone has changes that the other lacks.")
            back = button(_("Send it back"), self.go(HandOver, None, ahead[0]), "tinted")
            cards.append(card(announced(text(told, 16, strong=True)), back))
        return cards

    def _ask(
        self,
        question: str,
        body: list[ft.Control],
        *answers: tuple[str, Callable[[], Awaitable[None]]],
    ) -> ft.Control:
        async def answer(settle: Callable[[], Awaitable[None]]) -> None:
            await settle()
            if self._answered + 1 == len(self._questions):
                self._agreement = await self.session.receiver.agreement(self._backup)
            self._answered += 1

        top, count = self._title, len(self._questions)
        if count > 1:
            top = _("Question {number} of {count}", number=self._answered + 1, count=count)
        foot = [button(label, self.do(answer, settle), "tinted") for label, settle in answers]
        asked = announced(text(question, 17, strong=True))
        return frame(self, top, [asked, *body], foot=foot, page=self._answered)

    def _ask_which_copy(self, theirs: Game) -> ft.Control:
        session = self.session
        incoming = session.scoresheet(theirs)
        ours = session.sheet(theirs.id) or incoming

        async def settle(*, take_theirs: bool) -> None:
            await session.restorer.settle_dispute(theirs, take_theirs=take_theirs)
            told = (
                N_("The incoming copy was taken: {game}")
                if take_theirs
                else N_("The copy here was kept: {game}")
            )
            self._choices.append(_(told, game=ours.description))
            self._game_to_open = self._game_to_open or theirs.id

        body = [
            text(ours.description),
            note(_("The other copy goes to Recently deleted.")),
            *comparison(self.viewport, (ours, incoming), (_("Here"), _("Incoming"))),
        ]
        return self._ask(
            _("Two copies of this game disagree. Which is right?"),
            body,
            (_("Keep the copy here"), partial(settle, take_theirs=False)),
            (_("Take the incoming copy"), partial(settle, take_theirs=True)),
        )

    def _ask_which_name(self, records: tuple[Person, ...]) -> ft.Control:
        roster, theirs = self.session.roster, records[0]
        ours = roster.people.stored[theirs.id].name
        told = _(
            "This player is {name} here, and {other} on the other device.",
            name=ours,
            other=theirs.name,
        )
        answers = (
            (name, partial(roster.settle_name, records, name)) for name in (ours, theirs.name)
        )
        return self._ask(_("Which name is right?"), [text(told)], *answers)

    def _ask_if_paid_twice(self, doubt: TickedTwice) -> ft.Control:
        people = self.session.roster.people

        def told(one: Payment) -> ft.Control:
            when = f"{date_text(one.at)}, {time_text(one.at)}"
            return ft.MergeSemantics(content=labelled(payment_text(people, one), when))

        body = [
            heading(_("Here")),
            card(*map(told, doubt.ours[-_LISTED:])),
            heading(_("Incoming")),
            card(*map(told, doubt.theirs[-_LISTED:])),
            note(_("Counted once, the larger sum stands.")),
        ]
        settle = partial(self.session.payments.settle_doubt, doubt)
        return self._ask(
            _("Ticked off on both devices. Is it the same money?"),
            body,
            (_("The same: count it once"), partial(settle, same_money=True)),
            (_("Different: count both"), partial(settle, same_money=False)),
        )

    def _ask_currency(self, theirs: str) -> ft.Control:
        ours, choose = self.session.settings.currency, self.session.change_settings
        return self._ask(
            _(
                "These games were played for {other}. This device shows {sign}.",
                other=theirs,
                sign=ours,
            ),
            [note(_("The sign shows on every amount, past ones too. Nothing is converted."))],
            *(
                (_("Show {sign}", sign=sign), partial(choose, currency=sign))
                for sign in (ours, theirs)
            ),
        )

    def _ask_to_delete(self, deletions: tuple[Deletion, ...]) -> ft.Control:
        restorer = self.session.restorer
        records, sets = restorer.still_here(deletions)
        games = (self.session.scoresheet(one.game).description for one in records[:_LISTED])
        listed = [*games, *(title(one.rules) for one in sets)][:_LISTED]
        if more := len(records) + len(sets) - len(listed):
            listed.append(more_text(more))

        async def settle(*, delete: bool) -> None:
            await restorer.settle_deletions(deletions, delete=delete)
            told = N_("Moved to Recently deleted: {what}") if delete else N_("Kept here: {what}")
            self._choices += [_(told, what=line) for line in listed]

        return self._ask(
            _("Deleted on the other device. Delete here too?"),
            [card(*(ft.Semantics(content=text(line), container=True) for line in listed))],
            (_("Keep here"), partial(settle, delete=False)),
            (_("Move to Recently deleted"), partial(settle, delete=True)),
        )
