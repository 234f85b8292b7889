# Completion for cuda-tidy. The program itself lists its options and checks.

_cuda_tidy() {
  local current=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD - 1]} choices
  # Bash splits --option=value into three words.
  if [[ $current == = ]]; then
    current=
  elif [[ $option == = ]]; then
    option=${COMP_WORDS[COMP_CWORD - 2]}
  fi
  case $option,$current in
  *-explain,* | --checks,* | -checks,*)
    choices=$("$1" --list-checks '--config={}' '--checks=cuda-*' | grep -o 'cuda-.*')
    ;;
  *-format,*) choices=$("$1" --help | sed -nE 's/^ +=([a-z]+) .*/\1/p') ;;
  *,-*) choices=$("$1" --help | sed -nE 's/^  (-[a-z-]+).*/\1/p') ;;
  *) choices= ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$current")
}

complete -o default -F _cuda_tidy cuda-tidy
