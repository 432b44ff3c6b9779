"""One device at a table. `Table` is the only door, and `table.player` makes the moves."""

from ligretto_core.table.player import GO as GO
from ligretto_core.table.player import MISFIT as MISFIT
from ligretto_core.table.player import NOT_NOW as NOT_NOW
from ligretto_core.table.player import PLAYED as PLAYED
from ligretto_core.table.player import TOO_LATE as TOO_LATE
from ligretto_core.table.player import Player as Player
from ligretto_core.table.table import Table as Table
