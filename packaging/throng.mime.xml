<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-throng">
    <comment>Throng experiment</comment>
    <sub-class-of type="text/plain"/>
    <icon name="throng"/>
    <glob pattern="*.throng"/>
  </mime-type>
</mime-info>
