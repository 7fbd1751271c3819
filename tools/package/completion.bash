# shellcheck shell=bash
# Completion for outflank. It reads the program's --help, so it cannot fall behind.
# An empty answer leaves the shell to complete file names.

_outflank() {
    local program=${1/#\~/$HOME} current=$2 previous=$3 commands command='' help word words=''
    # Bash splits --name=value at the equals sign.
    if [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    elif [[ $current == = ]]; then
        current=
    fi

    commands=$("$program" --help 2>/dev/null | sed -n '/^Commands.*:/,/^$/s/^  \([a-z][a-z]*\).*/\1/p')
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        if [[ -z $command && $'\n'$commands$'\n' == *$'\n'"$word"$'\n'* ]]; then
            command=$word
        fi
    done
    # A long list of choices is wrapped after a bar.
    help=$("$program" ${command:+"$command"} --help 2>/dev/null | sed -e :a -e '/|$/{N;s/\n *//;ba' -e '}')

    local choices='([a-z0-9-]+(\|[a-z0-9-]+)+)'
    if [[ $previous == --* && $help =~ $'\n  '"$previous "$choices ]]; then
        words=${BASH_REMATCH[1]//|/ }
    elif [[ $previous == --* && $help =~ $'\n  '"$previous "[A-Z] ]]; then
        words=
    elif [[ $current == -* ]]; then
        words=$(sed -n 's/^  \(--[a-z0-9-]*\).*/\1/p' <<<"$help")
    elif [[ -z $command ]]; then
        words=$commands
    elif [[ ${help%%$'\n'*} =~ $choices ]]; then
        words=${BASH_REMATCH[1]//|/ }
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -o default -F _outflank outflank
