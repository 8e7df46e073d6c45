"""What the writer's commands print and show."""
