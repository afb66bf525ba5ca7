"""From the corner indices seen in pictures to three piles, and the questions that are left."""
