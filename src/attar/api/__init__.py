"""The functions behind `import attar`, which the command line and the page call too."""
