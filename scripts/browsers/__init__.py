"""Plays a match by taps in Firefox and in WebKit, as a phone's guest. Not part of CI.

    sudo apt-get install firefox-esr webkit2gtk-driver xvfb xauth iproute2
    .venv/bin/python -m scripts.browsers [firefox | webkit] [--game GAME] [--pictures DIR]

It runs on Linux, in a network namespace of its own. The page comes from an address that is not
localhost, which a browser would take for secure and so give what a phone lacks.
"""
