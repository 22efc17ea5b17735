from aclnn.command.main import main

main()
