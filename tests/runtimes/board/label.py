class Label:
    def __init__(self, font, text, color, x, y):
        self.text, self.color = text, color
