def blit(target, source, x, y, x1=0, y1=0, x2=0, y2=0, skip_source_index=None):
    assert 0 <= x <= target.width and 0 <= y <= target.height


def fill_region(target, x1, y1, x2, y2, value):
    assert 0 <= x1 <= x2 <= target.width and 0 <= y1 <= y2 <= target.height


def arrayblit(target, data):
    assert len(data) == target.width * target.height
