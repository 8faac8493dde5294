# shellcheck shell=bash
# Bash completion for nq-count, nq-count-mpi and nq-board, read from their own --help.

_nq_offer() { mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen "$@"); }

_nq_offer_files() {
  compopt -o filenames 2>/dev/null
  _nq_offer -f -- "$1"
}

_nq_complete() {
  local program=${1/#\~\//$HOME/} word=$2 previous=$3 help commands value=
  COMPREPLY=()
  help=$("$program" --help 2>/dev/null) || return
  commands=$(sed -n '/^Commands.*:$/,/^$/s/^  \([[:lower:]]\+\).*/\1/p' <<<"$help")
  if ((COMP_CWORD > 1)) && grep -qxF -- "${COMP_WORDS[1]}" <<<"$commands"; then
    help=$("$program" "${COMP_WORDS[1]}" --help)
  fi

  # Bash splits --name=value at the sign.
  if [[ $word == = ]]; then word=; fi
  if [[ $previous == = ]]; then previous=${COMP_WORDS[COMP_CWORD - 2]}; fi
  if [[ $previous =~ ^--?[[:lower:]-]+$ ]]; then
    value=$(sed -nE "s/^  ($previous, --[[:lower:]-]+|(-., |    )$previous) ([^ ]+).*/\3/p" <<<"$help")
  fi

  if [[ $value == *'|'* ]]; then
    _nq_offer -W "${value//|/ }" -- "$word"
  elif [[ $value == FILE ]]; then
    _nq_offer_files "$word"
  elif [[ $value ]]; then
    return
  elif [[ $word == -* ]]; then
    _nq_offer -W "$(sed -nE 's/^  (-., |    )(--[[:lower:]-]+).*/\2/p' <<<"$help")" -- "$word"
  elif ((COMP_CWORD == 1)); then
    _nq_offer -W "$commands" -- "$word"
  elif [[ ${help%%$'\n'*} == *FILE* ]]; then
    _nq_offer_files "$word"
  fi
}

complete -F _nq_complete nq-count nq-count-mpi nq-board
