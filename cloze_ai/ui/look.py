"""The few colours and styles that are ours, on top of Anki's theme."""

from aqt import colors
from aqt.theme import theme_manager

MUTED = {"light": "#666666", "dark": "#a3a3a3"}
ACCENT = {"light": "#1d5fd1", "dark": "#8ab8ff"}
CHOSEN = {"light": "#e9f1fe", "dark": "#2d3a4f"}
CLUE = {"light": "#fdf0bf", "dark": "#574a1e"}
GOOD = {"light": "#1a7f45", "dark": "#5fd08c"}
FAIR = {"light": "#b57400", "dark": "#e8b64c"}
WARNING = {"light": "#8f5a00", "dark": "#e8b64c"}
POOR = {"light": "#c2412d", "dark": "#f2877a"}
TRACK = {"light": "#dcdfe4", "dark": "#505050"}

color = theme_manager.var


def style_sheet() -> str:
    """Our styles in the present theme. A widget takes one by its object name."""
    panel = f"""
        background: {color(colors.CANVAS_ELEVATED)};
        border: 1px solid {color(colors.BORDER_SUBTLE)}; border-radius: 8px;"""
    chosen = f"background: {color(CHOSEN)}; color: {color(colors.FG)};"
    tick = theme_manager.themed_icon("mdi:check")
    return f"""
        #muted {{ color: {color(MUTED)}; }}
        #problem {{ color: {color(POOR)}; }}
        #success {{ color: {color(GOOD)}; }}
        #panel, #sentences {{ {panel} }}
        #query {{ {panel} padding: 7px 10px; }}
        #query:focus, #sentences:focus {{ border-color: {color(colors.BORDER_FOCUS)}; }}
        #sentences {{ padding: 4px; outline: none; }}
        #sentences::item {{ border-radius: 6px; padding-left: 8px; }}
        QTreeWidget::item:selected, QListWidget::item:selected {{ {chosen} }}
        #senses {{ background: transparent; border: none; }}
        #senses::item {{ padding: 1px 6px 1px 0; color: {color(ACCENT)}; }}
        #senses::item:disabled {{ color: {color(MUTED)}; }}
        #table::item {{ padding: 4px 14px 4px 2px; }}
        #table::item:disabled {{ color: {color(MUTED)}; }}
        QAbstractItemView::indicator {{ border: 1px solid {color(MUTED)}; border-radius: 3px; }}
        QAbstractItemView::indicator:checked {{ image: url({tick}); }}
        #notice {{ background: {color(CHOSEN)}; border-radius: 8px; }}
        #choice:checked {{ background: {color(CHOSEN)}; border: 1px solid {color(ACCENT)}; }}
        #primary:enabled {{ background: #2563eb; color: white; }}
        #primary:hover {{ background: #1d4fc4; }}
        #thin {{ background: {color(TRACK)}; border: none; border-radius: 2px; }}
        #thin::chunk {{ background: {color(ACCENT)}; border-radius: 2px; }}
    """
