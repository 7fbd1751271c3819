#!/bin/sh
# The suite runs this in the test's folder, which is also $HOME. It links to the program that
# $OUTFLANK names, or else to the one on the PATH, and writes the script that the suite then runs.
program=$(command -v "${OUTFLANK:-outflank}") && ln -sf "$program" outflank-program &&
    ./outflank-program --version >/dev/null
status=$?
echo $status >~/install-exit-status
[ $status = 0 ] || echo "Put outflank on the PATH, or set OUTFLANK to its full path."

cat >outflank <<'END'
#!/bin/sh
case $* in *perft*) unit=Leaves ;; *) unit=Nodes ;; esac
score=$(./outflank-program bench "$@" 2>"$LOG_FILE") && echo "$unit: $score" >>"$LOG_FILE"
echo $? >~/test-exit-status
END
chmod +x outflank
