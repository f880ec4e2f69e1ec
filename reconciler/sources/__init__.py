"""Where skills come from: Git mirrors, local folders and catalogues."""
