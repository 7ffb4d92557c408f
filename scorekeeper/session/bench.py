"""Those who wait to play in an evening."""

from msgspec.structs import replace

from scorekeeper.club import bench
from scorekeeper.club.bench import Change
from scorekeeper.club.evening import is_under_way
from scorekeeper.club.library import Bench
from scorekeeper.club.people import Player
from scorekeeper.errors import Refused
from scorekeeper.game.legality import check_names
from scorekeeper.game.model import Game, now
from scorekeeper.game.tally import Tally, tally_of
from scorekeeper.i18n import _
from scorekeeper.session.history import History
from scorekeeper.session.roster import Roster
from scorekeeper.session.saving import Saver, saved
from scorekeeper.storage.store import Store
from scorekeeper.text.names import tidy


class Waiting:
    def __init__(self, store: Store, saver: Saver, roster: Roster, history: History) -> None:
        self._store, self._saver, self._roster, self._history = store, saver, roster, history

    def _bench(self, game: Game) -> Bench:
        stored = self._store.settings.bench
        return stored if stored and stored.evening == game.evening else Bench(game.evening)

    def after(self, tally: Tally) -> tuple[list[Player], Change]:
        """Who waits once a game is over, the longest wait first, and the change to offer."""
        game, people = tally.game, self._roster.people
        games = self._history.stored_evening(game.evening)
        said = self._bench(game)
        seated = {key for one in games for key in one.everyone}
        if not said.added and seated <= set(game.players):
            return [], Change()
        evening = [tally_of(one) for one in games]
        queue = bench.waiting(people, game, evening, said)
        is_tonight = is_under_way(game, now())
        return queue, bench.usual_change(people, tally, evening, queue) if is_tonight else Change()

    @saved
    def add(self, game: Game, name: str) -> None:
        check_names([tidy(name)])
        self._roster.recover()
        (player,), old = self._roster.seat([name]), self._bench(game)
        if player in bench.table_after(self._roster.people, game):
            raise Refused(_("{name} is at the table.", name=player.name))
        self._roster.enrol([player])
        added = tuple(dict.fromkeys([*old.added, player.id]))
        gone = tuple(key for key in old.gone if key != player.id)
        self._store.change_settings(bench=Bench(game.evening, added, gone))

    @saved
    def send_home(self, game: Game, player: Player) -> None:
        """She no longer waits, until she is added again."""
        old = self._bench(game)
        gone = tuple(dict.fromkeys([*old.gone, player.id]))
        self._store.change_settings(bench=replace(old, gone=gone))
