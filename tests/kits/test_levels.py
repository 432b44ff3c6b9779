from ligretto import settings
from ligretto_core import match


def test_the_settings_and_the_table_know_the_same_levels():
    """They are written twice, so that a board can show its title before it loads the rules."""
    assert settings.LEVELS == match.LEVELS
    assert len(match.LEVELS) == match.LEVEL_MAX
