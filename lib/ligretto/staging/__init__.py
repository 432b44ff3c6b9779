"""Works out a round's places and words before it opens, and then leaves memory."""
