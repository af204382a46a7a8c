"""What is played with: cards, dominoes and men."""
