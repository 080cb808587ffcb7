"""The hunt looks for what a keen player would find: huge scores, endless turns and easy wins."""
